"""The language of the bestiary's actions and abilities, read into stat blocks. It knows no file format.

`words` simplifies a text, and `parser` cuts it into the phrases of `lexicon` and parses them by `grammar.lark`.
`notes` and `combos` read an action's own fields. `sentences` takes the rest a sentence at a time, through `clauses`
and `traits`. `stat_block` puts a creature together.
"""
