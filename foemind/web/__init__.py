"""The table: a whole fight in the browser, for a GM or a solo player."""
