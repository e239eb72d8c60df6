from collections import Counter

from antehall_engine.chance import Stream, game_key, seed_hash

KEY = game_key("test")


def test_the_commitment_is_plain_sha256():
    assert seed_hash("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_entropy_cannot_be_regrouped_into_the_same_key():
    keys = [game_key("s", parts) for parts in (["ab", "c"], ["a", "bc"], ["abc"], [], [""])]
    assert len(set(keys)) == len(keys)


def test_a_stream_resumes_from_its_position():
    stream = Stream(KEY, "a")
    numbers = [stream.next() for _ in range(3)]
    assert Stream(KEY, "a", position=2).next() == numbers[2]
    assert Stream(KEY, "b").next() not in numbers


def test_every_order_of_a_shuffle_is_equally_likely():
    stream = Stream(KEY, "shuffle")
    counts = Counter(tuple(stream.shuffled("abcd")) for _ in range(24_000))
    assert len(counts) == 24
    # The 99.9th percentile of chi-squared with 23 degrees of freedom.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 49.7


def test_no_modulo_bias():
    # A plain modulo would put half of these draws in the lowest third.
    stream, third = Stream(KEY, "bias"), 1 << 62
    assert 900 < sum(stream.below(3 * third) < third for _ in range(3000)) < 1100
