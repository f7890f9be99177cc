import codecs

import pytest

from ratlight.oracles.decoding import decode_text
from ratlight.oracles.errors import BadTable

WESTERN = ["1–2 a café", "Señora’s “Œuvre”", "Größe, Übermut", "déjà vu à côté", "É só ação", "£5"]


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_unicode_with_or_without_a_mark(encoding, marked):
    text = "1-2,naïve 雨 🐀\r\n3,Туман\r\n"
    assert decode_text(("\ufeff" * marked + text).encode(encoding)) == text


def test_utf32():
    assert decode_text("1,é".encode("utf-32")) == "1,é"


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
@pytest.mark.parametrize("text", WESTERN)
def test_western_encodings_are_told_apart(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("a café, une crêpe, Müller", "cp850"),
        ("1–2,Холодный дождь\n3,Туман над рекой", "cp1251"),
        ("1,つめたい雨\n2,ネズミの群れ", "cp932"),
    ],
)
def test_other_older_encodings(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("1,寒冷的细雨\n2,河上的雾", "gbk"),
        ("1,차가운 비\n2,강 안개", "cp949"),
        ("1,Κρύα βροχή\n2,Ομίχλη στο ποτάμι", "cp1253"),
        ("1,Mgła nad rzeką\n2,Ciągły śnieg", "cp1250"),
    ],
)
def test_an_encoding_that_cannot_be_told_is_refused(text, encoding):
    with pytest.raises(BadTable, match="UTF-8"):
        decode_text(text.encode(encoding))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("é\nñ\nü\n".encode() + b"caf\xe9", "Line 4 is not valid UTF-8"),
        (codecs.BOM_UTF8 + b"a\ncaf\xe9", "Line 2 is not valid UTF-8"),
        ("a\nb".encode("utf-16")[:-1], "Line 2 is not valid UTF-16"),
        (b"PK\x03\x04\x14\x00", "workbook"),
        (b"<!DOCTYPE html>\n<p>rain", "web page"),
        (b"{\\rtf1 rain}", "rich text"),
        (bytes(range(1, 128)), "not a text file"),
    ],
)
def test_damage_and_other_kinds_of_file_are_named(data, cause):
    with pytest.raises(BadTable, match=cause):
        decode_text(data)
