import pytest

from assistant.language import languages
from assistant.model.errors import InputError


@pytest.mark.parametrize(
    ("typed", "tag"),
    [
        ("en", "en"), (" EN-gb ", "en-GB"), ("fr_FR", "fr-FR"), ("fre", "fr"), ("iw", "he"),
        ("zh-hant-tw", "zh-Hant-TW"), ("es-419", "es-419"), ("id", "id"), ("French", "fr"),
        ("francais", "fr"), ("allemand", "de"), ("Русский", "ru"), ("English (UK)", "en-GB"),
    ],
)  # fmt: skip
def test_languages_are_read_as_people_type_them(typed, tag):
    assert languages.parse_language(typed) == tag


@pytest.mark.parametrize("typed", ["", "xx", "und", "en-", "Frenchish", "French (Mars)", "../fr"])
def test_what_is_no_language_is_refused_with_advice(typed):
    with pytest.raises(InputError, match="such as"):
        languages.parse_language(typed)


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("EN-GB", "en-GB"), ("it", "it"), ("deu", "de"), ("id-ID", "id-ID"), ("Maltese", "mt"),
        ("English", "en"), ("Français", "fr"), ("French (Canada)", "fr-CA"), ("中文", "zh"),
        ("Chinese (Simplified)", "zh-Hans"), ("French (fr-CA)", "fr-CA"),
    ],
)  # fmt: skip
def test_a_header_may_name_a_language(header, tag):
    assert languages.find_language(header) == tag


def test_ordinary_headers_are_not_languages():
    headers = (
        "id,ID,no,No.,Nr,doc,mt,pos,key,to,source,target,note,src,tgt,ref,def,url,tag,cat,Root,"
        "en_text,en_id,doc_id,mt_tags,seg_no,to_do,no_mt,en_old,fr_mt,Notes (French),"
    )
    assert [header for header in headers.split(",") if languages.find_language(header)] == []


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("en", "en-GB", True), ("en-GB", "en-US", False), ("en", "fr", False),
        ("zh-CN", "zh-Hans", True), ("zh-TW", "zh-Hans", False), ("sr-Latn", "sr-Cyrl", False),
    ],
)  # fmt: skip
def test_tags_are_the_same_language_unless_they_contradict_each_other(a, b, same):
    assert languages.same_language(a, b) == languages.same_language(b, a) == same


def test_every_common_language_is_found_again_by_its_name():
    tags = languages.common_languages()
    assert languages.language_name("fr-CA") == "French (Canada)"
    assert [languages.parse_language(languages.language_name(tag)) for tag in tags] == tags


def test_direction_and_spacing_follow_the_script():
    tags = ("ar-EG", "he", "fr", "az-Arab", "ug-Cyrl", "zh-CN", "ja")
    assert [tag for tag in tags if languages.is_right_to_left(tag)] == ["ar-EG", "he", "az-Arab"]
    assert [tag for tag in tags if not languages.uses_spaces(tag)] == ["zh-CN", "ja"]


@pytest.mark.parametrize(
    ("tag", "text"),
    [
        ("en", "The committee met in May and adopted the report of the working group."),
        ("fr", "Le comité s’est réuni en mai et a adopté le rapport du groupe de travail."),
        ("es", "El comité se reunió en mayo y aprobó el informe del grupo para los países."),
        ("de", "Der Ausschuss tagte im Mai und nahm den Bericht der Arbeitsgruppe an."),
        ("it", "Il comitato si è riunito a maggio e ha adottato la relazione del gruppo."),
        ("pt", "O comité reuniu-se em maio e não aprovou o relatório do grupo com os países."),
        ("nl", "Het comité kwam in mei bijeen en heeft het verslag van de groep aangenomen."),
        ("ro", "Comitetul s-a reunit în mai și a adoptat raportul cu privire la comerț."),
        ("ru", "Комитет собрался в мае и принял новый доклад рабочей группы."),
        ("uk", "Комітет зібрався у травні та ухвалив звіт робочої групи."),
        ("ar", "اجتمعت اللجنة في مايو واعتمدت تقرير الفريق العامل."),
        ("fa", "کمیته در ماه مه تشکیل جلسه داد و گزارش گروه را پذیرفت."),
        ("zh", "委员会于五月举行会议，通过了 WTO 工作组的报告。"),
        ("ja", "委員会は五月に会合を開き、報告書を採択した。"),
        (None, "El comitè es va reunir al maig i va aprovar l'informe del grup amb els països."),
        (None, "Udvalget mødtes i maj, og det er ikke en rapport, som de har til gruppen."),
        (None, "Комитетът се събра през май и прие доклада на работната група."),
        (None, "Wheat, rice, barley, maize"),
        (None, "1 250 3,5 %"),
        (None, ""),
    ],
)
def test_detection_names_the_language_or_abstains(tag, text):
    assert languages.detect_language(text) == tag


def test_a_cover_page_in_another_language_does_not_mislead():
    cover = "Le rapport est publié par le comité et ses membres. " * 90
    assert (
        languages.detect_language(cover + "The duty is paid at the border by them. " * 2000) == "en"
    )
