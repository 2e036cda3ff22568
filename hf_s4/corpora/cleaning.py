"""An article's text to its sentences, without headings, images, datelines or markup."""

import re
from collections.abc import Iterator

from hf_s4.alignment.documents import is_finished, paragraphs
from hf_s4.corpora.articles import Text
from hf_s4.text.repair import repair
from hf_s4.text.sentences import split_sentences

_IMAGE = re.compile(r"<img\b[^<>]*>|!\[[^\[\]]*\]\([^()]*\)", re.IGNORECASE)
_TAG = re.compile(r"</?(?:a|b|i|u|p|br|em|strong|span|div|sup|sub)\b[^<>]*>|\*\*", re.IGNORECASE)
_LINK = re.compile(r"\[([^\[\]]+)\]\((?:https?:|/)[^()]*\)")
_DATELINE = re.compile(
    r"(?:Ma?c|De|La|St\. )?[A-ZÀ-Þ][A-ZÀ-Þ.'’ -]{1,40}[A-ZÀ-Þ.]"  # SAN JOSE
    r"(?:, [A-Z][\w.'’]*(?: [\w.'’]+){0,3}){0,2}(?: \([\w ]+\))?"  # , Calif. (AP)
    r"(?: ?(?:[—–―]|--) ?| - )(?=[A-Z\d\"“‘'])"
)
_LONGEST_HEADING = 12  # words
# Some lower-cased, tokenised corpora join paragraphs with no space: `in scotland.between 1975`.
_JOINED = re.compile(r"(?:(?<=[a-z\d]{3})|(?<=[)'] ))\.(?!(?:com|org|net|gov|edu)\b)(?=(?:[a-z]{2,}|a) )")


def sentences_of(text: Text) -> list[str]:
    """Sentences that the corpus has already split stay as they are split."""
    if not isinstance(text, str):
        return [repair(" ".join(sentence.split())) for sentence in text]
    sentences: list[str] = []
    for paragraph in _prose(text):
        if paragraph.islower() and " ." in paragraph:
            paragraph = _JOINED.sub(" . ", paragraph)
        sentences += map(repair, split_sentences(paragraph))
    return sentences


def _prose(text: str) -> Iterator[str]:
    lines = list(paragraphs(_LINK.sub(r"\1", _TAG.sub("", _IMAGE.sub("", text)))))
    punctuated = any(map(is_finished, lines))
    since_heading = 0
    for line in lines:
        unmarked_heading = punctuated and line.count(" ") < _LONGEST_HEADING and not re.search(r"[.!?]", line)
        if line.startswith("#") or (unmarked_heading and not is_finished(line)):
            since_heading = 0
            continue
        since_heading += 1
        dateline = _DATELINE.match(line) if since_heading <= 2 else None
        yield line[dateline.end() :] if dateline else line
