from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0005_receipts")]

    operations = [
        migrations.RenameField("game", "cues", "happenings"),
        migrations.RenameField("seat", "summoned", "asked"),
        migrations.AddField("game", "is_hosted", models.BooleanField(default=True)),
    ]
