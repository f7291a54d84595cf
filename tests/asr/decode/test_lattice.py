import pytest
from hypothesis import given
from hypothesis import strategies as st

from callasr.asr.decode import lattice
from callasr.asr.decode.hypotheses import hypotheses
from callasr.asr.model import DecodingSettings
from callasr.lm.interpolation import Interpolation, load_arpa
from callasr.lm.witten_bell import estimate

WORDS = ["<eps>", "a", "b", "c"]
LAST = 5


@pytest.fixture(scope="module")
def generic(tmp_path_factory):
    path = tmp_path_factory.mktemp("lm") / "generic.arpa"
    estimate(["abc", "abb", "ca", "b"]).write_arpa(path)
    return load_arpa(path)


@st.composite
def lattices(draw):
    """Deterministic and acyclic, as Kaldi's are."""
    lines = []
    for state in range(LAST):
        for number, word in enumerate(draw(st.sets(st.integers(1, 3), min_size=1))):
            target = draw(st.integers(state + 1, LAST)) if number else state + 1
            lines.append(f"{state}\t{target}\t{word}\t9,{draw(st.integers(0, 8))},2_1")
        if draw(st.booleans()):
            lines.append(f"{state}\t9,3,")
    return lattice.parse([*lines, str(LAST)])


def all_paths(graph, state=0):
    for arc in graph[state]:
        if arc.target == lattice.FINAL:
            yield [], arc.acoustic
        else:
            yield from (([WORDS[arc.word], *rest], arc.acoustic + cost) for rest, cost in all_paths(graph, arc.target))


@given(graph=lattices(), beam=st.sampled_from([3.0, 1000.0]))
def test_the_best_paths_are_those_of_scoring_every_sentence(generic, graph, beam):
    settings = DecodingSettings(lm_weight=2, word_penalty=0.5, beam=1000, lattice_beam=beam)
    expected = {
        " ".join(words): acoustic / 2 - generic.score(" ".join(words)) * 2.302585 + 0.5 * len(words)
        for words, acoustic in all_paths(graph)
    }
    found = hypotheses(lattice.rescore(graph, WORDS, Interpolation(generic), settings), WORDS, 1000)
    within = [cost for cost in sorted(expected.values()) if cost < min(expected.values()) + beam - 1e-3]
    assert [h.cost for h in found[: len(within)]] == pytest.approx(within, abs=1e-3)
    assert [h.cost for h in found] == pytest.approx([expected[h.text] for h in found], abs=1e-3)
    assert len({h.text for h in found}) == len(found)
