import re

from running import SOURCE, python


def test_both_builds_give_the_signature_that_the_docs_record():
    """A speed-up keeps it. A change to a rule, a policy or a built-in fight renews it, in docs/benchmarks.md."""
    recorded = re.search(
        r"`signature\.py --fights 1` prints `(\w+)`", (SOURCE / "docs/benchmarks.md").read_text("utf-8")
    )
    assert python(SOURCE / "benchmarks/signature.py", "--fights", 1).split()[-1] == recorded[1]
