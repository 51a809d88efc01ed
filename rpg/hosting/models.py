from django.db import models


class RequestCount(models.Model):
    """What all the server's processes have counted for one link or one address, in one minute."""

    minute = models.PositiveBigIntegerField()
    # A hash, so that the table holds neither links nor addresses.
    key = models.CharField(max_length=64)
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["minute", "key"], name="one_count_a_minute")]

    def __str__(self) -> str:
        return f"{self.key}: {self.count}"
