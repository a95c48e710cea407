import io

import pytest
from PIL import Image

from tests.support.pdfs import pages_of
from tests.support.web import picture, words

ORIENTATION, CAMERA = 0x0112, 0x0110


def stored(tab):
    return tab.client.get(tab.url("portrait")).content


def test_u16_a_phone_photo_comes_out_upright_and_bare(tab):
    photo = Image.new("RGB", (4000, 3000), "white")
    photo.paste("red", (0, 0, 2000, 3000))
    exif = Image.Exif()
    exif[ORIENTATION], exif[CAMERA] = 6, "SecretCam"
    file = io.BytesIO()
    photo.save(file, "JPEG", exif=exif, comment="SecretComment")

    assert tab.upload(file.getvalue()).status_code == 200
    portrait = Image.open(io.BytesIO(stored(tab)))
    assert portrait.size == (600, 800)
    assert portrait.getpixel((500, 100))[1] < 30 < portrait.getpixel((100, 700))[1]
    assert b"Secret" not in stored(tab)
    assert not portrait.getexif()


@pytest.mark.parametrize("size", [(600, 600), (600, 800), (1600, 900)])
def test_u16_paper_keeps_the_proportions(tab, size):
    tab.upload(picture(size))
    [image] = pages_of(tab.pdf().content)[0].images
    assert image["width"] / image["height"] == pytest.approx(size[0] / size[1], rel=0.01)


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "expected"),
    [
        ("PNG", "RGBA", (0, 0, 0, 0), 255),
        ("PNG", "I;16", 0x8000, 128),
        ("GIF", "L", 100, 100),
        ("WEBP", "RGB", (90, 90, 90), 90),
        ("JPEG", "CMYK", (0, 0, 0, 255), 0),
    ],
)
def test_pictures_as_people_have_them(tab, kind, mode, colour, expected):
    tab.upload(picture(kind=kind, mode=mode, colour=colour))
    assert Image.open(io.BytesIO(stored(tab))).getpixel((9, 9))[0] == pytest.approx(expected, abs=4)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "n’est pas une image"),
        (lambda: b"<svg onload='alert(1)'/>", "n’est pas une image"),
        (lambda: picture()[:700], "abîmé"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(99), "HEIC"),
        (lambda: picture((8000, 7000), "PNG", "1", 0), "50 mégapixels"),
        (lambda: picture((20000, 10000), "PNG", "1", 0), "50 mégapixels"),
        (lambda: picture() + bytes(15 * 1024 * 1024), "15 Mo"),
        (lambda: bytes(17 * 1024 * 1024), "15 Mo"),
    ],
)
def test_a_bad_picture_is_explained_and_keeps_the_old_one(tab, make, message):
    tab.upload(picture())
    before = stored(tab)
    response = tab.upload(make())
    assert response.status_code in {413, 422}
    assert message in words(response)
    assert stored(tab) == before


def test_a_portrait_is_revalidated_and_can_be_removed(tab):
    tab.upload(picture())
    known = {"If-None-Match": tab.client.get(tab.url("portrait")).headers["ETag"]}
    assert tab.client.get(tab.url("portrait"), headers=known).status_code == 304
    tab.client.post(tab.url("change_portrait"), {"remove": ""})
    assert tab.client.get(tab.url("portrait"), headers=known).status_code == 404
