"""Two short documents in three languages, and ways to put them in the archive."""

from assistant.model.reference import REFERENCE_MEMORY
from assistant.store.library import Library
from assistant.store.references import Archive

STEEL = {
    "en": [
        "The Panel was established on 14 March 2018 at the request of Canada.",
        "It met twice.",
        "Canada claims that the duty of 25 per cent on steel is inconsistent with Article 11.",
        "Brazil and Mexico reserved their rights as third parties.",
        "The report was circulated to Members in Geneva on 9 December 2019, after a long delay.",
        "No party appealed.",
    ],
    "fr": [
        "Le Groupe spécial a été établi le 14 mars 2018 à la demande du Canada.",
        "Il s'est réuni deux fois.",
        "Le Canada allègue que le droit de 25 pour cent sur l'acier est incompatible avec "
        "l'article 11.",
        "Le Brésil et le Mexique ont réservé leurs droits de tierces parties.",
        "Le rapport a été distribué aux Membres à Genève le 9 décembre 2019, après un long retard.",
        "Aucune partie n'a fait appel.",
    ],
    "es": [
        "El Grupo Especial se estableció el 14 de marzo de 2018 a petición del Canadá.",
        "Se reunió dos veces.",
        "El Canadá alega que el derecho del 25 por ciento al acero es incompatible con el "
        "artículo 11.",
        "El Brasil y México se reservaron sus derechos como terceros.",
        "El informe se distribuyó a los Miembros en Ginebra el 9 de diciembre de 2019, "
        "con retraso.",
        "Ninguna de las partes apeló.",
    ],
}
FISH = {
    "en": [
        "Catches have fallen.",
        "In the Atlantic, the fleet of Portugal landed 4,300 tonnes of sardines, which is "
        "the lowest "
        "figure since 1974.",
        "Norway has proposed a quota for the next 3 years.",
        "The Secretariat will study the effect of subsidies on the 62 ports that are concerned.",
        "Delegations are invited to comment before 2021.",
    ],
    "fr": [
        "Les prises ont baissé.",
        "Dans l'Atlantique, la flotte du Portugal a débarqué 4 300 tonnes de sardines, soit le "
        "chiffre le plus bas depuis 1974.",
        "La Norvège a proposé un quota pour les 3 prochaines années.",
        "Le Secrétariat étudiera l'effet des subventions sur les 62 ports qui sont concernés.",
        "Les délégations sont invitées à réagir avant 2021.",
    ],
    "es": [
        "Las capturas han bajado.",
        "En el Atlántico, la flota de Portugal desembarcó 4.300 toneladas de sardinas, que es la "
        "cifra más baja desde 1974.",
        "Noruega ha propuesto una cuota para los próximos 3 años.",
        "La Secretaría estudiará el efecto de las subvenciones en los 62 puertos afectados.",
        "Se invita a las delegaciones a opinar antes de 2021.",
    ],
}


def write(path, sentences):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n\n".join(sentences), encoding="utf-8")
    return path


def documents():
    with Archive.open() as archive:
        return archive.references()


def groups():
    return sorted(sorted(version.name for version in each.versions) for each in documents())


def units():
    with Library.open() as library:
        return [
            {variant.language: variant.text.plain for variant in stored.unit.variants}
            for stored in library.units(REFERENCE_MEMORY)
        ]


def rows(document, languages="en fr"):
    tags = languages.split()
    return [dict(zip(tags, row, strict=True)) for row in zip(*map(document.get, tags), strict=True)]
