"""Every URL, tried as its owner, as another account, as a visitor and as nobody."""

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from sheets.models import Character, Entry, Portrait
from tests.support.web import HTMX, client_of, picture

EDIT = {"op": "set", "section": "identity", "field": "name", "value": "Volée"}

# name: the method, what is sent, and what the owner gets
PRIVATE = {
    "characters:sheet": ("get", {}, 200),
    "characters:edit": ("post", EDIT, 200),
    "characters:journal": ("get", {"before": 99}, 200),
    "characters:portrait": ("get", {}, 200),
    "characters:change_portrait": ("post", {"remove": ""}, 200),
    "characters:copy": ("post", {}, 302),
    "characters:delete": ("post", {}, 302),
    "characters:restore": ("post", {}, 302),
    "characters:destroy": ("post", {}, 302),
    "printing:sheet": ("get", {}, 200),
}
IN_THE_BIN = {"characters:restore", "characters:destroy"}

# name: the method, its arguments, and what an account, a visitor and nobody get
COMMON = {
    "characters:list": ("get", [], (200, 200, 200)),
    "characters:create": ("post", [], (302, 302, 302)),
    "characters:bin": ("get", [], (200, 200, 302)),
    "printing:blank": ("get", [], (200, 200, 200)),
    "accounts:profile": ("get", [], (200, 302, 302)),
    "accounts:sign_up": ("get", [], (302, 200, 200)),
    "accounts:login": ("get", [], (200, 200, 200)),
    "accounts:logout": ("post", [], (302, 302, 302)),
    "accounts:adopt": ("post", [], (302, 302, 302)),
    "accounts:reset": ("get", [], (200, 200, 200)),
    "accounts:reset_confirm": ("get", ["MQ", "forged"], (200, 200, 200)),
    "set_language": ("post", [], (302, 302, 302)),
}


def url_names(resolver, prefix=""):
    for pattern in resolver.url_patterns:
        if isinstance(pattern, URLResolver):
            yield from url_names(pattern, f"{pattern.namespace}:" if pattern.namespace else prefix)
        else:
            yield f"{prefix}{pattern.name}"


def everything_stored():
    return [list(model.objects.order_by("pk").values()) for model in (Character, Entry, Portrait)]


@pytest.fixture
def others(make_account):
    visitor = Client()
    visitor.post(reverse("characters:create"))
    return client_of(make_account("rane")), visitor, Client()


def test_no_url_escapes_these_tests():
    assert set(url_names(get_resolver())) == {*PRIVATE, *COMMON}


@pytest.mark.parametrize("name", PRIVATE)
def test_a_character_is_its_owners_alone(name, margot, others):
    method, data, expected = PRIVATE[name]
    margot.upload(picture())
    if name in IN_THE_BIN:
        margot.client.post(margot.url("delete"))
    url, before = margot.url(name), everything_stored()
    account, visitor, nobody = others

    for stranger in (account, visitor):
        for sent in (data, {}):
            response = getattr(stranger, method)(url, sent)
            assert response.status_code == 404
            assert b"Margot" not in response.content
    assert getattr(nobody, method)(url, data).url.startswith(reverse("accounts:login"))
    fragment = getattr(nobody, method)(url, data, headers=HTMX)
    assert (fragment.status_code, fragment.content) == (403, b"")
    if method == "post":
        assert margot.client.get(url, data).status_code == 405
    assert everything_stored() == before

    assert getattr(margot.client, method)(url, data).status_code == expected
    assert (everything_stored() != before) == (method == "post")


@pytest.mark.parametrize("name", COMMON)
def test_common_pages_show_nobody_elses_character(name, margot, others):
    method, arguments, expected = COMMON[name]
    margot.set("identity", "name", "Secrète")
    margot.client.post(margot.url("copy"))
    margot.client.post(margot.url("delete"))
    responses = [getattr(client, method)(reverse(name, args=arguments)) for client in others]
    assert tuple(response.status_code for response in responses) == expected
    assert not any("Secrète".encode() in response.content for response in responses)
    assert margot.character.owner.characters.count() == 2


def test_a_post_from_another_site_is_refused(margot, owner):
    client = Client(enforce_csrf_checks=True)
    client.force_login(owner)
    assert client.post(margot.url("edit"), EDIT).status_code == 403
    assert margot.character.version == 0
