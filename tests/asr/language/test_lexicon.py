from callasr.asr.language.lexicon import Lexicon, guessed_pronunciations


def test_no_word_is_dropped_and_the_users_pronunciation_comes_first():
    found = Lexicon(["room", "zermatt", "chuchichaschtli"], {"room": [("R", "UH", "M")]}).pronunciations
    assert found["room"] == [("R", "UH", "M"), ("R", "UW", "M")]
    assert len(found["chuchichaschtli"][0]) > 6
    assert list(guessed_pronunciations(["room", "chuchichaschtli"])) == ["chuchichaschtli"]
