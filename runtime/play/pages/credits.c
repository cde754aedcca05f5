// The lines flow from page to page. Those between two empty lines stay together if a page can hold
// them. The flow runs twice: to measure the page that is wanted, and then to fill it.
#include "runtime/play/pages/credits.h"

#include "format/art.h"
#include "format/story.h"
#include "runtime/play/pages/hints.h"
#include "runtime/play/pages/pages.h"

enum {
    HEAD_MARGIN = 6,
    GROUP_GAP = 7,
    MOST_ROOM = PAGES_MOST_LINES * SHEET_ROW,
};

typedef struct {
    Sheet *sheet;
    int32_t room;
    uint32_t wanted; // the page
    bool fills;      // and puts its first line at `top`
    int32_t top;

    uint32_t page;
    int32_t used; // of that page
    int32_t wanted_height;
} Flow;

static Paragraph credit(const Flow *flow, uint32_t index) {
    const Sheet *sheet = flow->sheet;
    return paragraph_wrap(sheet->pack, pack_message(sheet->pack, index),
                          sheet->width - 2 * SHEET_MARGIN);
}

static bool is_text(const Pack *pack, uint32_t index) {
    return index < pack_story(pack)->credit_count && pack_message(pack, index)->letters.count > 0;
}

static void make_room(Flow *flow, int32_t height) {
    if (flow->used > 0 && flow->used + height > flow->room) {
        flow->page++;
        flow->used = 0;
    }
}

static void start_group(Flow *flow, uint32_t first) {
    int32_t height = 0;
    for (uint32_t i = first; is_text(flow->sheet->pack, i) && height <= flow->room; i++) {
        const Paragraph paragraph = credit(flow, i);
        height += paragraph.line_count * sheet_line_height(paragraph.string);
    }
    flow->used += flow->used > 0 ? GROUP_GAP : 0;
    make_room(flow, height <= flow->room ? height : 0);
}

static void pour_credit(Flow *flow, uint32_t index) {
    Paragraph paragraph = credit(flow, index);
    const int32_t line_height = sheet_line_height(paragraph.string);
    paragraph = flow->fills ? paragraph_balance(flow->sheet->pack, paragraph) : paragraph;
    for (int32_t line = 0; line < paragraph.line_count; line++) {
        make_room(flow, line_height);
        if (flow->page == flow->wanted && flow->fills) {
            flow->sheet->y = flow->top + flow->used;
            sheet_lines(flow->sheet, &paragraph, line, 1, 1, PACK_COLOUR_TEXT);
        }
        flow->used += line_height;
        flow->wanted_height = flow->page == flow->wanted ? flow->used : flow->wanted_height;
    }
}

static Flow pour(Flow flow) {
    const Pack *pack = flow.sheet->pack;
    for (uint32_t i = 0; i < pack_story(pack)->credit_count; i++) {
        if (i > 0 && is_text(pack, i) && !is_text(pack, i - 1)) {
            start_group(&flow, i);
        }
        pour_credit(&flow, i);
    }
    return flow;
}

bool credits_compose(Sheet sheet, uint32_t part) {
    const int32_t head = sheet_line_height(pack_label(sheet.pack, LABEL_CREDITS)) + HEAD_MARGIN;
    const int32_t room = sheet.height - HINTS_PROMPT_HEIGHT - head - 2 * HEAD_MARGIN;
    Flow flow = {.sheet = &sheet, .room = room < MOST_ROOM ? room : MOST_ROOM, .wanted = part};
    const Flow measured = pour(flow);
    const bool has_more = part < measured.page;

    // The heading stays put from page to page.
    const int32_t height = measured.page > 0 ? flow.room : measured.wanted_height;
    sheet.y = HEAD_MARGIN + (room - height) / 2;
    flow.fills = true;
    flow.top = sheet.y + head + (height - measured.wanted_height) / 2;
    sheet_heading(&sheet, LABEL_CREDITS, PACK_COLOUR_TEXT);
    pour(flow);
    hints_add_counted_prompt(&sheet, has_more ? LABEL_HINT_MORE : LABEL_HINT_CONTINUE, part + 1,
                             measured.page + 1);
    return has_more;
}
