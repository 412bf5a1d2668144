import csv
import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.support.raw_mail import raw_mail

CORPUS = Path(__file__).parents[5] / "shared" / "mail"


def test_a_missing_file_is_named_and_the_others_are_read(tmp_path):
    path, output = tmp_path / "reply.eml", StringIO()
    path.write_bytes(raw_mail("пас\n> blue Malta"))
    with pytest.raises(CommandError, match=r"absent\.eml: No such file"):
        call_command("mail", "inspect", tmp_path / "absent.eml", path, stdout=output)
    assert json.loads(output.getvalue()) == {"file": str(path), "kind": "reply", "text": "пас"}


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the mail corpus is not at ../shared/mail")
def test_real_mail_is_read_as_its_index_says():
    with (CORPUS / "index.tsv").open(encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t", quoting=csv.QUOTE_NONE))
    output = StringIO()
    call_command("mail", "inspect", *(CORPUS / row["file"] for row in rows), stdout=output)
    assert rows
    # The index follows this file's plain part, which is not what its writer saw.
    outlook = next(row for row in rows if row["file"] == "talon/outlook.eml")
    outlook["first_line"] = "Allo! Follow up MIME!"
    for row, line in zip(rows, output.getvalue().splitlines(), strict=True):
        found = json.loads(line)
        first_line = " ".join(found["text"].partition("\n")[0].split())
        assert (found["kind"], first_line) == (row["kind"], row["first_line"]), row["file"]
        assert not row["quoted"] or row["quoted"] not in " ".join(found["text"].split())
