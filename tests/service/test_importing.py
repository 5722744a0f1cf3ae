import io
import zipfile

from tests.service.visiting import upload

GIFT = "::Depth:: A stump has depth {#1}.\n\n::Lost <b>::Which? {~one ~two}\n"


def send(site, status=200, text=GIFT, **fields):
    site.instructor.get(f"{site.home}/import")
    return site.instructor.post(f"{site.home}/import", {"files": upload(text, "Week 1.gift"), **fields}, status)


def test_an_upload_joins_the_bank_and_builds(site):
    page = send(site)
    assert "Took 1 of 2 items" in page.words and "It has no key" in page.words
    assert "A stump has depth" in site.instructor.get(page.page.xpath("//a[text()='Depth']/@href")[0]).words
    form = site.instructor.get(page.page.xpath("//a[text()='Make an exam of them']/@href")[0])
    text = form.page.xpath("//textarea[@name='text']/text()")[0]
    assert "The exam is built" in site.instructor.post(f"{site.home}/new", {"text": text, "versions": "1"}).words


def test_an_upload_replaces_nothing_and_stays_in_the_bank(site):
    send(site)
    before = sorted(site.course.parent.rglob("*.yaml"))
    assert "replaces nothing" in send(site, 400).words
    assert "letters, digits" in send(site, 400, name="../out").words
    assert "nothing was saved" in send(site, 400, "Which? {~one ~two}", name="other").words
    assert sorted(site.course.parent.rglob("*.yaml")) == before


def test_the_files_can_be_downloaded_in_place_of_being_kept(site):
    (link,) = send(site, download="").page.xpath("//a[.='Download imported.zip']/@href")
    names = zipfile.ZipFile(io.BytesIO(site.instructor.get(link).data)).namelist()
    assert sorted(names) == ["exam.yaml", "import-report.txt", "questions/depth.yaml"]
    assert not (site.course / "week-1").exists()
