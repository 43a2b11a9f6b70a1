import random

from encounters.core.containers import IntCache


def test_it_agrees_with_a_dict_as_it_grows():
    rng, memo, expected = random.Random(1), IntCache(), {}
    keys = [(rng.getrandbits(rng.choice((3, 56))), rng.getrandbits(rng.choice((3, 62)))) for _ in range(1500)]
    for value, key in enumerate(keys):
        assert memo.get(*key) == expected.get(key)
        expected[key] = memo.put(*key, value)
    assert {key: memo.get(*key) for key in keys} == expected


def test_past_its_limit_it_forgets_all_but_the_newest():
    memo = IntCache(3)
    for key in range(4):
        memo.put(key, 0, str(key))
    assert [memo.get(key, 0) for key in range(4)] == [None, None, None, "3"]
