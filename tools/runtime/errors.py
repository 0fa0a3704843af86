"""Errors that come out of trio's nurseries."""


def first_error(error: BaseException) -> BaseException:
    """Return the error itself, or the first of those that an exception group holds."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error
