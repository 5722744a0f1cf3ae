"""The kinds of part. Each has its fields and the way to build it here, and its rule in `marking/kinds/`."""

from __future__ import annotations

from quizgen.kinds.choice import Choice
from quizgen.kinds.code import Code
from quizgen.kinds.formula import FormulaPart
from quizgen.kinds.labelling import Labelling
from quizgen.kinds.matching import Matching
from quizgen.kinds.matrix import Matrix
from quizgen.kinds.number import NumberPart
from quizgen.kinds.ordering import Ordering
from quizgen.kinds.select import Select
from quizgen.kinds.text import Text
from quizgen.kinds.true_false import TrueFalse
from quizgen.kinds.upload import UploadPart
from quizgen.kinds.word import WordPart
from quizgen.variants.context import Kind

KINDS: dict[str, type[Kind]] = {
    "number": NumberPart,
    "choice": Choice,
    "select": Select,
    "true_false": TrueFalse,
    "formula": FormulaPart,
    "labelling": Labelling,
    "text": Text,
    "matrix": Matrix,
    "matching": Matching,
    "ordering": Ordering,
    "word": WordPart,
    "code": Code,
    "upload": UploadPart,
}
