from django.db import models


class Customer(models.Model):
    name = models.CharField(max_length=80)
    balance = models.IntegerField(default=0)
    calls = models.IntegerField(default=0)

    class Meta:
        ordering = ["name"]

    def __str__(self):
        return self.name


class Invoice(models.Model):
    number = models.CharField(max_length=30)
    customer = models.ForeignKey(Customer, on_delete=models.CASCADE)
    terms = models.CharField(max_length=20, choices=[(name, name) for name in ("Cash", "Net 30", "Non-Legal")])
    amount = models.DecimalField(max_digits=10, decimal_places=2)
    paid = models.BooleanField(default=False)
    memo = models.TextField(blank=True)

    def __str__(self):
        return self.number
