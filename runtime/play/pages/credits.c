// The credits flow over as many pages as they need. A group of lines between two empty lines stays
// together if one page can hold it. The layout runs twice: first to measure the page that is
// wanted, and then to add its lines.
#include "format/art.h"
#include "runtime/play/pages/pages.h"

enum {
    HEADING_MARGIN = 6,
    GROUP_GAP = 7,
    MAX_TEXT_HEIGHT = PAGE_MAX_TEXT_LINES * PAGE_ROW_HEIGHT,
};

typedef struct {
    PageBuilder *builder;
    int32_t room;
    uint32_t wanted_page;
    bool adds_lines; // This is false while measuring.
    // Where the wanted page's first line goes.
    int32_t top;

    // The page that the layout has reached, and how much of it is filled.
    uint32_t page;
    int32_t used_height;
    int32_t wanted_height;
} CreditsLayout;

static bool is_text(const Pack *pack, uint32_t index) {
    return index < pack_story(pack)->credit_count && pack_message(pack, index)->letters.count > 0;
}

static void break_page_if_full(CreditsLayout *layout, int32_t height) {
    if (layout->used_height > 0 && layout->used_height + height > layout->room) {
        layout->page++;
        layout->used_height = 0;
    }
}

static void start_group(CreditsLayout *layout, uint32_t first) {
    int32_t height = 0;
    for (uint32_t i = first; is_text(layout->builder->pack, i) && height <= layout->room; i++) {
        const Paragraph paragraph = builder_wrap_message(layout->builder, i);
        height += paragraph_height(&paragraph);
    }
    layout->used_height += layout->used_height > 0 ? GROUP_GAP : 0;
    break_page_if_full(layout, height <= layout->room ? height : 0);
}

static void lay_out_credit(CreditsLayout *layout, uint32_t index) {
    Paragraph paragraph = builder_wrap_message(layout->builder, index);
    const int32_t line_height = string_line_height(paragraph.string);
    paragraph =
        layout->adds_lines ? paragraph_balance(layout->builder->pack, paragraph) : paragraph;
    for (int32_t line = 0; line < paragraph.line_count; line++) {
        break_page_if_full(layout, line_height);
        if (layout->page == layout->wanted_page && layout->adds_lines) {
            layout->builder->y = layout->top + layout->used_height;
            builder_add_lines(layout->builder, &paragraph, line, 1, 1, PACK_COLOUR_TEXT);
        }
        layout->used_height += line_height;
        layout->wanted_height =
            layout->page == layout->wanted_page ? layout->used_height : layout->wanted_height;
    }
}

static CreditsLayout lay_out_credits(CreditsLayout layout) {
    const Pack *pack = layout.builder->pack;
    for (uint32_t i = 0; i < pack_story(pack)->credit_count; i++) {
        if (i > 0 && is_text(pack, i) && !is_text(pack, i - 1)) {
            start_group(&layout, i);
        }
        lay_out_credit(&layout, i);
    }
    return layout;
}

bool pages_credits(PageBuilder builder, uint32_t part) {
    const int32_t heading_height = builder_label_height(&builder, LABEL_CREDITS) + HEADING_MARGIN;
    const int32_t room = builder.height - PAGE_PROMPT_HEIGHT - heading_height - 2 * HEADING_MARGIN;
    CreditsLayout layout = {
        .builder = &builder, .room = min_i32(room, MAX_TEXT_HEIGHT), .wanted_page = part};
    const CreditsLayout measured = lay_out_credits(layout);
    const bool has_more = part < measured.page;

    // With several pages, each is laid out at full height, so that the heading does not move.
    const int32_t height = measured.page > 0 ? layout.room : measured.wanted_height;
    builder.y = HEADING_MARGIN + (room - height) / 2;
    layout.adds_lines = true;
    layout.top = builder.y + heading_height + (height - measured.wanted_height) / 2;
    builder_add_heading(&builder, LABEL_CREDITS, PACK_COLOUR_TEXT);
    lay_out_credits(layout);
    builder_add_counted_prompt(&builder, has_more ? LABEL_HINT_MORE : LABEL_HINT_CONTINUE, part + 1,
                               measured.page + 1);
    return has_more;
}
