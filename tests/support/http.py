"""A browser's requests without the browser: one kept connection, cookies, and little overhead."""

import gzip
import http.client
import secrets
import time
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

HTMX = {"HX-Request": "true"}


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    raw: bytes
    # From the request's first byte to the reply's last.
    seconds: float

    @property
    def body(self):
        zipped = self.headers["Content-Encoding"] == "gzip"
        return gzip.decompress(self.raw) if zipped else self.raw

    @property
    def text(self):
        return self.body.decode()

    def expect(self, *statuses):
        assert self.status in statuses, (self.status, self.body[:600])
        return self


class WebClient:
    def __init__(self, address, cookies=None, **connection):
        url = urlsplit(address)
        kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
        self.connection = kind(url.netloc, timeout=120, **connection)
        self.cookies = {"csrftoken": secrets.token_hex(16)} if cookies is None else cookies
        self.headers = {"Accept-Encoding": "gzip", "Origin": address}

    def request(self, method, path, body=None, headers=()):
        sent = {
            **self.headers,
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies.get("csrftoken", ""),
            **dict(headers),
        }
        reused, start = self.connection.sock is not None, time.perf_counter()
        try:
            self.connection.request(method, path, body, sent)
            answer = self.connection.getresponse()
            reply = Reply(answer.status, answer.headers, answer.read(), time.perf_counter() - start)
        except (OSError, http.client.HTTPException) as error:
            self.connection.close()
            # As a browser does, when the server has closed a connection that was idle.
            if reused and isinstance(error, ConnectionError):
                return self.request(method, path, body, headers)
            raise ConnectionError(path) from error
        for header in reply.headers.get_all("Set-Cookie", ()):
            self.cookies.update({name: c.coded_value for name, c in SimpleCookie(header).items()})
        return reply

    def get(self, path, headers=(), **query):
        return self.request("GET", f"{path}?{urlencode(query)}" if query else path, None, headers)

    def post(self, path, headers=(), /, **data):
        form = {"Content-Type": "application/x-www-form-urlencoded", **dict(headers)}
        return self.request("POST", path, urlencode(data).encode(), form)

    def upload(self, path, field, content):
        mark = secrets.token_hex(16)
        head = f'--{mark}\r\nContent-Disposition: form-data; name="{field}"; filename="a"\r\n\r\n'
        body = head.encode() + content + f"\r\n--{mark}--\r\n".encode()
        kind = {"Content-Type": f"multipart/form-data; boundary={mark}"}
        return self.request("POST", path, body, kind)
