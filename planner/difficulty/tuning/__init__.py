"""Changing a fight's foes until it is as hard as is wanted.

`planner.difficulty.tuning.api` has the two entry points, which raise InputError:

    tune(fight, *, heroes_win=None, death_risk=None, out=None, ...) -> Tuning
    tune_text(source, origin="encounter.yaml", *, heroes_win=None, death_risk=None, lock=(), around=None, option=1,
              heroes="veteran", foes="veteran", seed=None, workers=None, progress=None) -> Tuning

`source` is an encounter's text or its keys. A target is a share, as 0.8 or "80%". `progress(done, total)` counts fights.
"""
