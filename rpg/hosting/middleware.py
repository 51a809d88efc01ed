from collections.abc import Callable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponseBase


@dataclass
class Middleware:
    get_response: Callable[[HttpRequest], HttpResponseBase]
