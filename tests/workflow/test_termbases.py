import pytest

from assistant.model.errors import InputError
from assistant.model.profile import Profile, Sharing
from assistant.model.term import Termbase
from assistant.workflow import preferences, termbases


def test_a_name_is_found_in_any_case_and_profiles_follow_a_new_one(home):
    termbases.create_termbase(Termbase("Client", priority=2))
    with pytest.raises(InputError, match="another termbase's name"):
        termbases.create_termbase(Termbase("client"))
    sharing = Sharing(termbases=(*termbases.known_termbases(["CLIENT"]), "Main"))
    preferences.save_profile("WTO", Profile("fr", sharing, "none", preferences.typography("fr")))
    termbases.change_termbase("client", Termbase("Trade", priority=2))
    assert preferences.profile("WTO").sharing.termbases == ("Trade", "Main")
