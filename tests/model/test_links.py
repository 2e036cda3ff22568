from hf_s4.model.links import copy_links, diff_links
from hf_s4.model.tokens import HARD, OPTION, OPTION_REST, PLAIN


def test_diff_links_keep_order():
    assert diff_links("abcde", "abxe") == [0, 1, -1, 4]


def test_a_repeated_subject_is_linked_twice_and_a_new_full_stop_is_not():
    source, target = [20, 21, 22, 7, 23, 5], [20, 21, 22, 5, 20, 21, 23, 5]
    assert copy_links(source, [PLAIN] * 6, target, 10) == [0, 1, 2, -1, 0, 1, 4, 5]


def test_an_offer_that_shares_words_with_its_phrase_is_taken_whole():
    # A B C [is located in -> is in] D
    source = [20, 21, 22, 6, 23, 7, 6, 7, 24]
    roles = [PLAIN] * 3 + [HARD] * 3 + [OPTION, OPTION_REST, PLAIN]
    assert copy_links(source, roles, [20, 21, 22, 6, 7, 24], 10) == [0, 1, 2, 6, 7, 8]
    assert copy_links(source, roles, [20, 21, 22, 6, 23, 7, 24], 10) == [0, 1, 2, 3, 4, 5, 8]
