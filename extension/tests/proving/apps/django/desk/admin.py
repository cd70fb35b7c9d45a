from django.contrib import admin

from .models import Customer, Invoice

admin.site.register(Customer, search_fields=["name"], readonly_fields=["balance", "calls"])


@admin.register(Invoice)
class InvoiceAdmin(admin.ModelAdmin):
    list_display = ["number", "customer", "amount", "paid", "memo"]
    list_per_page = 25
    autocomplete_fields = ["customer"]
    search_fields = ["number", "customer__name"]
    actions = ["mark_paid"]

    @admin.action(description="Mark as paid")
    def mark_paid(self, request, invoices):
        self.message_user(request, f"{invoices.update(paid=True)} invoices were marked as paid.")
