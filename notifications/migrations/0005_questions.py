from django.apps.registry import Apps
from django.db import migrations, models


def mark_answers(apps: Apps, _editor: object) -> None:
    """An "OK" in reply to an old receipt must not answer the game's question."""
    asking = ("invitation", "turn", "reminder", "news")
    tokens = apps.get_model("notifications", "ReplyToken").objects
    tokens.exclude(delivery__kind__in=asking).update(puts_question=False)


class Migration(migrations.Migration):
    dependencies = [("notifications", "0004_incoming_text_digest")]

    operations = [
        migrations.AddField("replytoken", "puts_question", models.BooleanField(default=True)),
        migrations.AddField("replytoken", "suggestion", models.JSONField(blank=True, default=list)),
        migrations.RunPython(mark_answers, migrations.RunPython.noop),
    ]
