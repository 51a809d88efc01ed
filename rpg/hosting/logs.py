import logging

from rpg.hosting.links import without_secrets


class HideSecretLinks(logging.Filter):
    """Logs get pasted into forums, so neither a message nor its traceback may hold a link's token."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = without_secrets(record.getMessage()), ()
        if record.exc_info:
            record.exc_text = without_secrets(logging.Formatter().formatException(record.exc_info))
            record.exc_info = None
        return True
