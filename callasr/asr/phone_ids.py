"""The phone set and HMM topologies. Stored models depend on these numbers, so they never change."""

from collections.abc import Iterable, Sequence

from callasr.phonetics.phones import PHONES as BASE_PHONES

SILENCE = "SIL"
SILENCE_ID = 1
_POSITIONS = "BEIS"  # in the word: begin, end, inside, single

PHONES = ["<eps>", SILENCE, *(f"{phone}_{position}" for phone in BASE_PHONES for position in _POSITIONS)]
PHONE_IDS = {phone: number for number, phone in enumerate(PHONES)}
_SPEECH_IDS = range(SILENCE_ID + 1, len(PHONES))

# The phones that share a tree root, and the questions about a phone's place in its word.
ROOTS = [[SILENCE_ID], *([PHONE_IDS[f"{phone}_{position}"] for position in _POSITIONS] for phone in BASE_PHONES)]
POSITION_QUESTIONS = [[PHONE_IDS[f"{phone}_{position}"] for phone in BASE_PHONES] for position in _POSITIONS]


def with_positions(pronunciation: Sequence[str]) -> list[int]:
    if tuple(pronunciation) == (SILENCE,):
        return [SILENCE_ID]
    positions = "S" if len(pronunciation) == 1 else "B" + "I" * (len(pronunciation) - 2) + "E"
    return [PHONE_IDS[f"{phone}_{position}"] for phone, position in zip(pronunciation, positions, strict=True)]


def begins_word(phone: int) -> bool:
    return PHONES[phone].endswith(("_B", "_S"))


def _topology(entries: Iterable[tuple[Iterable[int], Sequence[str]]]) -> str:
    lines = ["<Topology>"]
    for phones, states in entries:
        lines += ["<TopologyEntry>", f"<ForPhones> {' '.join(map(str, phones))} </ForPhones>"]
        lines += [f"<State> {number} {state} </State>" for number, state in enumerate([*states, ""])]
        lines.append("</TopologyEntry>")
    return "\n".join([*lines, "</Topology>", ""])


def _state(number: int, onward: Sequence[int]) -> str:
    arcs = "".join(f" <Transition> {target} {0.25 / len(onward)}" for target in onward)
    return f"<PdfClass> {number} <Transition> {number} 0.75{arcs}"


# Three states left to right. Silence may also go back, as noises come and go within it.
GMM_TOPOLOGY = _topology(
    [
        (_SPEECH_IDS, [_state(number, [number + 1]) for number in range(3)]),
        ([SILENCE_ID], [_state(0, [1, 2]), _state(1, [2, 3]), _state(2, [1, 3]), _state(3, [4])]),
    ]
)
# A phone can pass in one frame, which lets the network and the search run at 25 frames a second.
DNN_TOPOLOGY = _topology(
    [([SILENCE_ID, *_SPEECH_IDS], ["<ForwardPdfClass> 0 <SelfLoopPdfClass> 1 <Transition> 0 0.5 <Transition> 1 0.5"])]
)
