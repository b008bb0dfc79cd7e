"""The policy formats. Each is a module with `NAME`, `KIND`, `recognises(source)` and
`read(source)`.

A reader yields no policy only for a file that declares that nothing is collected.
"""

from . import app_store, apple, dpv, fides, own, play, play_store, prose, tcf

# The first that recognises a file reads it.
FORMATS = (apple, play, dpv, fides, tcf, app_store, play_store, prose, own)
