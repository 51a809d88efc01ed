"""The product's routes, and the bare view that its requests are compared with."""

from uuid import uuid4

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse
from django.urls import path

from rpg import urls


@login_required
def bare(request: HttpRequest) -> HttpResponse:
    Group.objects.create(name=uuid4().hex)
    return HttpResponse("Saved.")


handler400, handler500 = urls.handler400, urls.handler500
urlpatterns = [path("bare/", bare, name="bare"), *urls.urlpatterns]
