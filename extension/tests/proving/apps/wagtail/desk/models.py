from django.db import models
from modelcluster.contrib.taggit import ClusterTaggableManager
from modelcluster.fields import ParentalKey
from taggit.models import TaggedItemBase
from wagtail.fields import RichTextField
from wagtail.models import Page
from wagtail.snippets.models import register_snippet


@register_snippet
class Customer(models.Model):
    name = models.CharField(max_length=80)

    class Meta:
        ordering = ["name"]

    def __str__(self):
        return self.name


class NoteTag(TaggedItemBase):
    content_object = ParentalKey("desk.Note", on_delete=models.CASCADE, related_name="tagged_items")


class Note(Page):
    body = RichTextField(blank=True)
    tags = ClusterTaggableManager(through=NoteTag, blank=True)
    customer = models.ForeignKey(Customer, null=True, blank=True, on_delete=models.SET_NULL)

    content_panels = Page.content_panels + ["body", "tags", "customer"]
    preview_modes = []
