"""Changing a fight's foes until it is as hard as is wanted. The entry points are `tune` and `tune_text`, in `api`."""
