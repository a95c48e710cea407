"""An uploaded picture becomes a small, upright JPEG that holds nothing but pixels."""

import io
import warnings
from contextlib import suppress

from PIL import Image, ImageCms, ImageOps

from rules.problems import BadInput
from sheets.heavy_work import in_turn

MAX_MEGABYTES = 15
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_MEGAPIXELS = 50
# Phones sold as "50 MP" take pictures of 8192 × 6144 pixels, which is a little more.
_MAX_PIXELS = MAX_MEGAPIXELS * 1024 * 1024
_LONGEST_SIDE = 800
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP")
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1")

# Our own limit is lower, and is checked before any pixel is decoded.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def to_portrait(upload: bytes) -> bytes:
    if len(upload) > MAX_BYTES:
        raise BadInput("picture_too_heavy", limit=MAX_MEGABYTES)
    return in_turn(lambda: _converted(upload))


def _converted(upload: bytes) -> bytes:
    try:
        with Image.open(io.BytesIO(upload), formats=_FORMATS) as picture:
            if picture.width * picture.height > _MAX_PIXELS:
                raise Image.DecompressionBombError
            return _reencode(picture)
    except Image.DecompressionBombError:
        raise BadInput("picture_too_large", limit=MAX_MEGAPIXELS) from None
    except Exception as error:
        # Pillow's decoders raise all sorts on a damaged file.
        if upload[4:12] in _HEIC_BRANDS:
            raise BadInput("picture_heic") from error
        raise BadInput("not_a_picture") from error


def as_portrait(picture: bytes) -> bytes:
    """One that we made is kept as it is: each new JPEG of a JPEG is a little worse."""
    remade = to_portrait(picture)
    with Image.open(io.BytesIO(picture), formats=_FORMATS) as opened:
        segments = [name for name, _ in getattr(opened, "applist", ())]
        bare = (opened.format, opened.mode, segments) == ("JPEG", "RGB", ["APP0"])
        small = max(opened.size) <= _LONGEST_SIDE and len(picture) < 2 * len(remade)
    # In a JPEG's own data the mark of its end cannot occur, so nothing follows the picture.
    whole = picture.find(b"\xff\xd9") == len(picture) - 2
    return picture if bare and small and whole else remade


def _reencode(original: Image.Image) -> bytes:
    size = (_LONGEST_SIDE, _LONGEST_SIDE)
    original.draft(None, size)
    picture = ImageOps.exif_transpose(original)
    if picture.mode.startswith("I"):
        # 16-bit greys would otherwise be clipped to white.
        picture = picture.convert("I").point(lambda grey: grey / 256).convert("L")
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail(size)
    # A new image inherits no metadata.
    portrait = Image.new("RGB", picture.size, "white")
    portrait.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    if profile := original.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            ImageCms.profileToProfile(portrait, io.BytesIO(profile), srgb, inPlace=True)
    jpeg = io.BytesIO()
    portrait.save(jpeg, "JPEG", quality=85, icc_profile=None)
    return jpeg.getvalue()
