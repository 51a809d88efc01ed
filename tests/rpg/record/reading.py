import json
import re

from django.urls import reverse


def page(browser, route, door, *args, **query):
    response = browser.get(reverse(route, args=[door, *args]), query)
    assert response.status_code == 200
    return response.text


def numbers(html):
    return [int(number) for number in re.findall(r'<article id="entry-(\d+)"', html)]


def downloaded(browser, route, door):
    return json.loads(b"".join(browser.get(reverse(route, args=[door])).streaming_content))
