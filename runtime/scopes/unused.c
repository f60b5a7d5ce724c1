// Only the whole program shows that a rule is idle, so start-up code has to say it.
#include "scopes/unit.h"
#include "settings/libc.h"

void fpn_warn_unused(fpn_text rule, const char *advice) {
  dprintf(2,
          "fpnarrow: warning: the rule '%.*s' governs no operation in the code loaded so far%s\n",
          (int)(rule.end - rule.start), rule.start, advice);
}

static void cross_off(const fpn_note *note, void *wanted) {
  const char **rule = (const char **)wanted;
  if (*rule && strcmp(*rule, fpn_note_target(note)) == 0)
    *rule = NULL;
}

void fpn_check_rule(const char *rule) {
  fpn_visit_notes(FPN_USED_RULE_NOTE, cross_off, (void *)&rule);
  if (rule)
    fpn_warn_unused((fpn_text){rule, rule + strlen(rule)}, "");
}
