"""Numbers that can be checked by themselves: identity numbers, IBANs, barcodes and phones."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from stdnum import ean, iban, luhn
from stdnum.cn import ric, uscc
from stdnum.eu import vat as eu_vat
from stdnum.exceptions import ValidationError
from stdnum.gb import vat as gb_vat

from core.meaning.hints import says
from schemas.message import Message, msg

PROBE = 40
LEAST_VALID = 0.7  # one in ten passes by chance
REGIONS = ("CN", "US", "GB", "DE", "FR", "IN", "AU", "HK", "SG")


@dataclass(frozen=True)
class Scheme:
    name: Message
    looks: str  # an expression for the text without its spaces
    is_valid: Callable[[str], bool]


def _is_resident_id(text: str) -> bool:
    """The place of birth is not looked up: districts are renumbered, and cards keep old codes."""
    number = ric.compact(text)
    if not re.fullmatch(r"[1-9]\d{16}[\dX]", number, re.ASCII):
        return False
    try:
        return bool(
            ric.get_birth_date(number).year > 1890 and ric.calc_check_digit(number) == number[-1]
        )
    except ValidationError:
        return False


SCHEMES = [
    Scheme(msg("resident identity number"), r"\d{17}[\dXx]", _is_resident_id),
    Scheme(msg("company credit code"), r"[0-9A-Z]{18}", uscc.is_valid),
    Scheme(msg("IBAN"), r"[A-Z]{2}\d\d\w{11,30}", lambda t: iban.is_valid(t, check_country=False)),
    Scheme(
        msg("VAT number"),
        r"[A-Z]{2}\w{8,12}",
        lambda text: (gb_vat if text.upper().startswith("GB") else eu_vat).is_valid(text),
    ),
    Scheme(msg("barcode or ISBN"), r"\d{8}|\d{12,14}", ean.is_valid),
    Scheme(msg("card number"), r"\d{15,19}", lambda text: luhn.is_valid(re.sub("[ -]", "", text))),
]
BARE_VAT = Scheme(msg("VAT number"), r"\d{9}", gb_vat.is_valid)


def scheme_of(name: str, sample: list[str]) -> Scheme | None:
    """The one that most of a column passes."""
    probe = list(dict.fromkeys(sample))[:PROBE]
    common = [text for text, _ in Counter(sample).most_common(PROBE // 4)]
    for scheme in [*SCHEMES, *[BARE_VAT] * says(name, "vat_number")] if len(probe) >= 4 else ():
        for some in (probe, common):
            alike = [text for text in some if re.fullmatch(scheme.looks, re.sub("[ -]", "", text))]
            if sum(map(scheme.is_valid, alike)) >= max(4, LEAST_VALID * len(some)):
                return scheme
    return None


def is_a_phone_of_another_length(text: str, example: str) -> bool:
    """A landline among mobiles, or a number abroad.

    >>> [is_a_phone_of_another_length(t, "13805711234") for t in ("0571-87951234", "1380571123")]
    [True, False]
    """
    import phonenumbers  # slow to load, and seldom needed

    def is_valid(number: str, region: str) -> bool:
        try:
            return phonenumbers.is_valid_number(phonenumbers.parse(number, region))
        except phonenumbers.NumberParseException:
            return False

    region = next((region for region in REGIONS if is_valid(example, region)), REGIONS[0])
    lettered = re.search(r"[A-Za-z]", re.sub(r"(?i) (ext\.?|x) ?\d+$", "", text))
    # Without its first 0 or its area code, a Chinese mobile with a digit lost can pass for one.
    dialled = bool(re.match(r"[+0(]|[48]00|\d+[- ]", text))
    return dialled and not lettered and is_valid(text, region)
