"""PORT USER PASSWORD seed|grown|changed fills the mailbox anew.

With `records` in their place it prints the mails, and with `deliver MAILS` it adds those of a JSON list.
"""
import email
import email.message
import email.utils
import imaplib
import json
import sys
import time

port, user, password, wish, *more = sys.argv[1:]
imap = imaplib.IMAP4("127.0.0.1", int(port))
imap.login(user, password)
FOLDERS = ("INBOX", "Trash", "Junk", "Drafts", "Sent")
REPORTS = {38: "North", 41: "South"}


def deliver(sender, subject, file=None, padding=0, text="Kind regards", hours_ago=0, flags=""):
    mail = email.message.EmailMessage()
    sent = time.time() - hours_ago * 3600
    mail["From"] = f"{sender} <{sender.lower().replace(' ', '.')}@example.test>"
    mail["To"] = "ops@example.test"
    mail["Subject"] = subject
    mail["Date"] = email.utils.formatdate(sent)
    mail.set_content(text)
    if file:
        content = f"This is {subject}" + " " * padding
        mail.add_attachment(content.encode(), maintype="application", subtype="zip", filename=file)
    imap.append("INBOX", flags, sent, mail.as_bytes())


def deliver_numbered(number, hours_ago):
    sender, subject, file = "Ana", f"Question about order {number}", None
    if number in (37, 40, 43, 52):
        sender, subject = "Newsletter", f"Weekly digest {number}"
    if number in REPORTS:
        sender, subject, file = "Billing", f"Report {REPORTS[number]}", "report.zip"
    text = f"The amount for item {number} is {number * 11} EUR."
    deliver(sender, subject, file, 0, text, hours_ago, "\\Seen" if number % 2 else "")


def records():
    for folder in FOLDERS:
        if imap.select(folder, readonly=True)[1] != [b"0"]:
            for _, head in imap.fetch("1:*", "(BODY.PEEK[HEADER])")[1][::2]:
                mail = email.message_from_bytes(head)
                sender = email.utils.parseaddr(mail["From"])[0]
                yield mail["Subject"], {"subject": mail["Subject"], "sender": sender, "folder": folder}


if wish == "records":
    print(json.dumps(dict(records())))
    sys.exit()
if wish == "deliver":
    for arriving in json.loads(more[0]):
        deliver(**arriving)
    sys.exit()
for folder in FOLDERS:
    imap.create(folder)
    imap.subscribe(folder)
    if imap.select(folder)[1] != [b"0"]:
        imap.store("1:*", "+FLAGS.SILENT", "\\Deleted")
    imap.close()
numbers = list(range(1, 45))
if wish == "grown":
    numbers = [*range(53, 70), *range(1, 36), 43, 41, 45, 37, 52, 46, 38, 44, 40, 36, 39, 42, 47]
for place, number in enumerate(numbers):
    deliver_numbered(number, 2 * (len(numbers) - place))
