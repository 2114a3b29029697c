"""Has wodloop write a FIT file, and Garmin's decoder read it."""

import os
import re
import subprocess

from garmin_fit_sdk import Decoder, Stream


def wodloop(*arguments):
    command = [os.environ["WODLOOP"], *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def export(source, folder, *flags):
    """The decoded messages, and the codes of the warnings. Their timestamps must not go back."""
    output, stamps = folder / "out.fit", []
    warnings = wodloop("export", source, "-o", output, "--force", *flags).stderr
    assert Decoder(Stream.from_file(str(output))).check_integrity()
    messages, errors = Decoder(Stream.from_file(str(output))).read(
        mesg_listener=lambda _, message: stamps.append(message.get("timestamp"))
    )
    stamps = [it for it in stamps if it]
    assert (errors, stamps) == ([], sorted(stamps))
    return messages, set(re.findall(r"^warning\[(.+?)\]", warnings, re.MULTILINE))
