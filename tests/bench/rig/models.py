from django.db import models


class Counter(models.Model):
    count = models.IntegerField(default=0)

    def __str__(self):
        return str(self.count)


class Line(models.Model):
    counter = models.ForeignKey(Counter, on_delete=models.CASCADE)

    def __str__(self):
        return str(self.pk)
