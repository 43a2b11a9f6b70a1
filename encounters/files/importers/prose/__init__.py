"""The language of the bestiary's actions and abilities, read into stat blocks. It knows no file format.

Text is pared to plain words (`words`), which are cut into phrases (`lexicon`), which are parsed (`grammar.lark`).
`notes` and `recipes` read an action's own fields. `texts` takes the rest a sentence at a time, through `clauses`,
`meanings` and `effects`. `statblock` puts a creature together.
"""
