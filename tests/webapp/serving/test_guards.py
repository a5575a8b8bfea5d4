import mimetypes

import pytest

from webapp import create_app


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 303),
        ({"Origin": "http://localhost"}, 303),
        ({"Sec-Fetch-Site": "same-origin", "Origin": "https://proxy.example"}, 303),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_cross_site_posts(client, headers, status):
    assert client.post("/puzzles", data={"example": "one-file"}, headers=headers).status_code == status


@pytest.mark.parametrize(
    ("host", "allowed", "status"),
    [
        ("127.0.0.1:8000", (), 200),
        ("[::1]:8000", (), 200),
        ("localhost.other.example", (), 400),
        ("puzzles.example", ["Puzzles.example"], 200),
        ("any.example", None, 200),
    ],
)
def test_host_names(tmp_path, host, allowed, status):
    client = create_app(tmp_path, allowed_hosts=allowed).test_client()
    assert client.get("/", headers={"Host": host}).status_code == status


def test_the_content_security_policy_is_strict(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_scripts_keep_their_type_where_the_system_calls_them_text(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    assert create_app(tmp_path).test_client().get("/static/main.js").mimetype == "text/javascript"
