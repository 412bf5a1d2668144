from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0010_notice_ended_by_league")]

    operations = [migrations.RenameField("seat", "letter_pending", "untold")]
