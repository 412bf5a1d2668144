from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_seats_have_people"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="receipts",
            field=models.BooleanField(default=True, help_text="Also for exact commands."),
        ),
    ]
