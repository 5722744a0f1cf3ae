import base64

import pytest
import yaml

from quizgen.authoring.documents import read_document
from quizgen.authoring.questions import read_question
from quizgen.importers.importing import import_packages
from quizgen.importers.packages import from_upload
from quizgen.kinds import KINDS
from quizgen.marking.parts import mark_parts
from quizgen.variants.context import Settings
from quizgen.variants.generator import VariantGenerator


class Result:
    """An import, whose questions can be drawn and answered as a student would."""

    def __init__(self, imported):
        self.files, self.outcomes, self.report = imported.files, imported.outcomes, imported.report
        self.names = [outcome.file for outcome in imported.taken if outcome.file != "exam.yaml"]

    @property
    def exam(self):
        return yaml.safe_load(self.files["exam.yaml"])

    def variant(self, index=0, **pins):
        name = self.names[index]
        images = {
            file.removeprefix("questions/"): base64.b64encode(data).decode()
            for file, data in self.files.items()
            if "/images/" in file
        }
        question = read_question("q", read_document(self.files[name].decode(), name), images, KINDS)
        return VariantGenerator(
            question, "test", settings=Settings({name: str(pin) for name, pin in pins.items()})
        ).draw("0")

    def credits(self, index, *answers, **pins):
        """Return the share that each part earns. A list names options by their text."""
        parts = self.variant(index, **pins).parts
        responses = {part.id: response_to(part, answer) for part, answer in zip(parts, answers, strict=True)}
        marks = mark_parts({part.id: part.rule for part in parts}, responses)
        return [marks[part.id].credit for part in parts]


def response_to(part, answer):
    texts = [option.text for option in part.options]
    if isinstance(answer, dict):
        answer = [answer[left] for left in part.rows]
    return answer if isinstance(answer, str) else ";".join(chr(65 + texts.index(text)) for text in answer)


@pytest.fixture(scope="session")
def take():
    def result(files):
        packages = from_upload({name: data.encode() if isinstance(data, str) else data for name, data in files.items()})
        return Result(import_packages(packages))

    return result
