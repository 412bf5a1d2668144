from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_languages(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Choices were not recorded, so anyone who has ever answered may have made one."""
    players = apps.get_model("games", "Player").objects.using(schema_editor.connection.alias)
    players.filter(confirmed_at__isnull=False).update(language_chosen=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="language_chosen",
            field=models.BooleanField(
                default=False,
                help_text="Until then it follows the language that the player writes in.",
            ),
        ),
        migrations.RunPython(keep_languages, migrations.RunPython.noop),
    ]
