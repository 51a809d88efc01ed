"""The product's settings, with one more address."""

from rpg.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
