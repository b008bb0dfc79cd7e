"""The policy formats. Each is a module with `NAME`, `KIND`, `recognises(source)` and
`read(source)`.

A reader yields no policy only for a file that declares that nothing is collected.
"""

from . import apple, dpv, fides, own, play, prose, tcf

FORMATS = (apple, play, dpv, fides, tcf, prose, own)  # the first that recognises a file reads it
