"""The names of kinds, severities and statuses, and the advice for each kind."""

from schemas.message import Message, msg
from schemas.quality import FindingStatus, Kind, Severity

KINDS: dict[Kind, Message] = {
    "total_mismatch": msg("Total does not add up"),
    "duplicate_row": msg("Duplicate rows"),
    "broken_formula": msg("Calculation is off"),
    "wrong_type": msg("Text in place of a value"),
    "duplicate_key": msg("ID used twice"),
    "broken_rule": msg("Breaks your rule"),
    "invalid_id": msg("Invalid number"),
    "near_duplicate": msg("Nearly the same record"),
    "outlier": msg("Unusual number"),
    "spilled_value": msg("In the wrong column"),
    "conflict": msg("Described two ways"),
    "garbled_text": msg("Garbled characters"),
    "broken_pattern": msg("Breaks the pattern"),
    "mixed_units": msg("Mixed units"),
    "implausible_date": msg("Unlikely date"),
    "date_order": msg("Dates out of order"),
    "unmatched_key": msg("No match in another table"),
    "variant_spelling": msg("Spelled differently"),
    "missing": msg("Missing values"),
    "mixed_date_formats": msg("Mixed date formats"),
    "template_change": msg("Differs from the template"),
    "personal_data": msg("Personal data"),
    "empty_column": msg("Empty column"),
    "constant_column": msg("Same value throughout"),
}

ADVICE: dict[Kind, Message] = {
    "total_mismatch": msg("Check in the original file that the total covers every row."),
    "duplicate_row": msg("Remove the later copies, unless the same thing really happened twice."),
    "broken_formula": msg("Correct the result, or the figure that it was worked out from."),
    "wrong_type": msg("Type the real value, or leave the cell empty."),
    "duplicate_key": msg("Give each record its own ID, or remove the one entered by mistake."),
    "broken_rule": msg("Correct the cells, or change the rule."),
    "invalid_id": msg("Check the number against the document that it was copied from."),
    "near_duplicate": msg("Merge the two if they are one record, or else mark them as fine."),
    "spilled_value": msg("Move the value back to its own column."),
    "conflict": msg("Check which is right, and use it in every row."),
    "garbled_text": msg("Take the repaired text, or type it again."),
    "broken_pattern": msg("Check for a character that is wrong, missing or doubled."),
    "outlier": msg("Check the figure against its source, and correct it if it is a slip."),
    "mixed_units": msg("Convert to one unit before adding up, or total each unit on its own."),
    "implausible_date": msg("Check the year."),
    "date_order": msg("Check both dates: one is mistyped, or they are swapped."),
    "unmatched_key": msg("Correct the value, or add it to the other table."),
    "variant_spelling": msg("Merge the spellings, so that they are counted together."),
    "missing": msg("Fill in the cells, or mark them as fine if there is nothing to enter."),
    "mixed_date_formats": msg("Check that the dates were read as meant, and write them one way."),
    "template_change": msg("Ask whoever exports the file, or save the template again."),
    "personal_data": msg("Remove or mask the column before you pass the file on."),
    "empty_column": msg("Check whether the export left it out."),
    "constant_column": msg("Check whether the export was filtered on it."),
}

SEVERITIES: dict[Severity, Message] = {
    "error": msg("Must fix"),
    "warning": msg("Should check"),
    "note": msg("Worth knowing"),
}

STATUSES: dict[FindingStatus, Message] = {  # an open finding goes by its severity
    "fixed": msg("Fixed"),
    "accepted": msg("Accepted"),
}
