"""Messages written byte by byte, for tests of reading."""


def raw_mail(body="red Cyprus", *fields, content_type="text/plain; charset=utf-8"):
    """A message whose `fields` stand above, or in place of, the usual ones."""
    usual = ("From: Ann <ann@example.org>", "Subject: Re: Your turn")
    given = {field.split(":")[0] for field in fields}
    kept = [field for field in usual if field.split(":")[0] not in given]
    head = "\n".join([*fields, *kept, f"Content-Type: {content_type}", "", ""])
    return head.encode() + (body if isinstance(body, bytes) else body.encode())


def multipart(subtype, parts, *fields, boundary="b"):
    """A message of parts, each given as its Content-Type and its body."""
    sections = [f"--{boundary}\nContent-Type: {kind}\n\n{body}\n" for kind, body in parts]
    content_type = f"multipart/{subtype}; boundary={boundary}"
    return raw_mail("".join(sections) + f"--{boundary}--\n", *fields, content_type=content_type)
