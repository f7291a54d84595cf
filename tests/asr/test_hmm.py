from callasr.asr.hmm import Hmm
from callasr.asr.model import BUNDLED
from callasr.asr.phone_ids import PHONES
from callasr.kaldi.programs import run


def test_stored_models_phone_numbers_hold():
    assert (len(PHONES), PHONES[:3], PHONES[66], PHONES[-1]) == (158, ["<eps>", "SIL", "AA_B"], "IH_B", "ZH_S")


def test_transition_ids_are_read_as_kaldi_reads_them():
    hmm = Hmm(BUNDLED)
    entries = list(hmm.entered_phones)[::37]
    ids = [id_ for entry in entries for id_ in (entry, entry - 1)]
    archive = f"a {' '.join(map(str, ids))}\n".encode()
    pdfs, phones = (
        list(map(int, run(program, hmm.transitions, "ark:-", "ark,t:-", stdin=archive).split()[1:]))
        for program in ("ali-to-pdf", "ali-to-phones")
    )
    assert [pdf for pair in hmm.alignment(ids, 0.04).pdfs for pdf in pair] == pdfs
    assert [hmm.entered_phones[entry] for entry in entries] == phones
