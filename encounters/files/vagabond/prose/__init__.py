"""The language of the bestiary's actions and abilities, read into stat blocks. It knows no file format.

Text is pared to plain words (`words`), which are cut into phrases (`lexicon`), which are parsed (`grammar.lark`).
`notes`, `recipes` and `sentences` give the trees their meaning, and `statblock` puts a creature together.
"""
