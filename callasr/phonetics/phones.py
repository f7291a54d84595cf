"""CMUdict's phones, without stress."""

# Stored models number their phones in this order.
PHONES = tuple(
    "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z ZH".split()  # noqa: SIM905
)

Pronunciation = tuple[str, ...]
PronunciationTable = dict[str, list[Pronunciation]]
