import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from quizgen.releases.model import Student
from quizgen.service.assignments.model import Schedule
from quizgen.service.attempts import saving
from quizgen.service.attempts.reads import latest_attempt
from quizgen.service.attempts.saving import SavedAnswer, SaveRequest
from tests.service.visiting import NOON, full_disk

KEYS = [("questions/sum", "total"), ("questions/essay", "why")]


def writing(site):
    """Start Ada's quiz, and return a function that saves for her."""
    site.build()
    site.students()[0].start()
    site.attempt = latest_attempt(site.database, site.assignment.id, Student("001"))
    return lambda asked: saving.save_answers(site.database, site.attempt, Schedule(online=True), asked, NOON)


def kept(site):
    return {one.text for one in saving.earlier_texts(site.database, site.attempt)}


class Device:
    """A page. For each part it has a text, and knows the texts that this one was written in sight of."""

    def __init__(self, name):
        self.name, self.sequence, self.bases = name, 0, dict.fromkeys(KEYS, 0)
        self.texts, self.unsaved, self.seen = dict.fromkeys(KEYS, ""), set(), {key: {""} for key in KEYS}

    def type(self, key, text):
        self.texts[key] = text
        self.seen[key].add(text)
        self.unsaved.add(key)

    def request(self):
        self.sequence += 1
        asked = SaveRequest({key: self.texts[key] for key in self.unsaved}, dict(self.bases), self.name, self.sequence)
        return self, asked, {key: set(texts) for key, texts in self.seen.items()}

    def hear(self, asked, receipt, keeps_own):
        for key in KEYS:
            held = receipt.answers.get(key, SavedAnswer())
            if key in self.unsaved and key not in asked.texts:
                continue
            self.bases[key] = held.version
            self.seen[key].add(held.text)
            is_saved = key in asked.texts and key not in receipt.refused
            if self.texts[key] == held.text if is_saved else not (key in self.unsaved and keeps_own):
                self.texts[key] = held.text
                self.unsaved.discard(key)


@pytest.mark.slow
def test_no_order_of_requests_from_several_devices_loses_an_acknowledged_answer(stored):
    """Requests are dropped, delayed, reordered and repeated, and replies are lost. Every typed text is distinct."""
    save, chance = writing(stored), random.Random(13)
    devices, under_way = [Device(name) for name in "ABC"], []
    answers, arrived, outcomes = dict.fromkeys(KEYS, ""), set(), set()
    for turn in range(1500):
        device, roll = chance.choice(devices), chance.random()
        if roll < 0.2:
            device.type(chance.choice(KEYS), f"text {turn}")
        elif roll < 0.55:
            under_way.append(device.request())
        elif under_way:
            device, asked, seen = request = chance.choice(under_way)
            if chance.random() < 0.85:
                under_way.remove(request)
            if chance.random() < 0.15:
                continue
            receipt = save(asked)
            for key, text in asked.texts.items():
                arrived.add(text)
                outcomes.add(key in receipt.refused)
                if key not in receipt.refused:
                    assert answers[key] in seen[key], "a text replaced one that its writer had never seen"
                    answers[key] = text
            assert {key: receipt.answers.get(key, SavedAnswer()).text for key in KEYS} == answers
            # A page gives up on a request before it sends the next.
            if asked.sequence == device.sequence and chance.random() < 0.8:
                device.hear(asked, receipt, keeps_own=chance.random() < 0.5)
    assert outcomes == {True, False}
    assert len(arrived) > 100
    assert {key: one.text for key, one in saving.saved_answers(stored.database, stored.attempt).items()} == answers
    assert arrived == kept(stored) | set(answers.values())


def test_of_devices_that_save_at_the_same_moment_exactly_one_wins(stored):
    save = writing(stored)
    with ThreadPoolExecutor(6) as pool:
        for version in range(5):
            asked = [
                SaveRequest({KEYS[0]: f"{version} {n}"}, {KEYS[0]: version}, f"{version} {n}", 1) for n in range(6)
            ]
            assert sum(not receipt.refused for receipt in pool.map(save, asked)) == 1
    assert len(kept(stored)) == 29


def test_a_long_text_is_kept_whenever_anything_is_taken_out_of_it(site):
    save, essay = writing(site), "x" * 300
    for sequence, text in enumerate([essay, f"{essay} b", f"a {essay} b", f"a {essay}", ""], 1):
        save(SaveRequest({KEYS[1]: text}, {KEYS[1]: 0}, "page", sequence))
    assert kept(site) == {f"a {essay} b", f"a {essay}"}


def test_a_form_without_scripts_shows_a_conflict_and_does_not_hand_in(site):
    site.build()
    ada = site.students()[0]
    stale = dict(ada.start().page.get_element_by_id("quiz").form_values())
    ada.save(q3a="The essay")
    page = ada.post(f"{ada.home}/answers", stale | {"q3a": "A fragment", "submit": "yes"}, 409)
    assert "The saved answer is:The essay" in page.words
    assert ada.held("q3a") == "The essay"
    ada.post(f"{ada.home}/answers", page.page.get_element_by_id("quiz").form_values())
    assert ada.held("q3a") == "A fragment"


def test_a_full_disk_gives_the_form_back_and_shows_in_the_health_check(site):
    site.build()
    ada, essay = site.students()[0], "word " * 3000 + "end"
    ada.start()
    assert ada.get("/healthz").json == {"status": "ok"}
    with full_disk(site.database):
        page = ada.post(f"{ada.home}/answers", {"q3a": essay, "was-q3a": "", "submit": "yes"}, 503)
        assert "Not saved" in page.words
        assert page.page.xpath("//textarea/text()") == [essay]
        ada.get("/healthz", 503)
    ada.get("/healthz")
