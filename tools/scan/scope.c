// Which format governs a declaration.
#include "checks.h"

#include <string.h>

static bool rule_matches(const checker *check, const fpn_rule *rule, CXCursor declaration) {
  g_autofree char *pattern =
      g_strndup(rule->pattern.start, rule->pattern.end - rule->pattern.start);
  if (rule->kind == FPN_FILE_RULE) {
    g_autofree char *file = file_of(check, declaration);
    g_autofree char *in_any_folder = g_strconcat("*/", pattern, NULL);
    return g_pattern_match_simple(pattern, file) || g_pattern_match_simple(in_any_folder, file);
  }
  if (!is_function(declaration.kind))
    return false;
  g_autofree char *plain = name_of(declaration);
  g_autofree char *qualified = qualified_name(declaration);
  if (g_pattern_match_simple(pattern, plain) || g_pattern_match_simple(pattern, qualified))
    return true;
  if (!g_str_has_prefix(pattern, "_Z"))
    return false;
  g_autofree char *mangled = take_string(clang_Cursor_getMangling(declaration));
  return g_pattern_match_simple(pattern, mangled);
}

static void apply_annotation(checker *check, CXCursor function) {
  static const char prefix[] = "fpnarrow:";
  g_autoptr(GArray) cursors = cursors_below(function);
  for (guint i = 0; i < cursors->len; i++) {
    const CXCursor child = g_array_index(cursors, CXCursor, i);
    g_autofree char *text = child.kind == CXCursor_AnnotateAttr ? name_of(child) : NULL;
    if (!text || !g_str_has_prefix(text, prefix))
      continue;
    fpn_spec spec;
    const char *reason = fpn_parse_spec(text + strlen(prefix), &spec);
    if (!reason) {
      check->format = spec.format;
      continue;
    }
    g_autofree char *file = file_of(check, function);
    g_string_append_printf(check->source->errors, "%s: error: bad FPNARROW_USE(\"%s\"): %s; %s\n",
                           file, text + strlen(prefix), reason, FPN_VALID_FORMATS);
  }
}

// The instantiation of a generic lambda stands at the top level, away from its function.
static CXCursor outermost_function(CXCursor declaration) {
  CXCursor outermost = declaration;
  for (CXCursor scope = declaration; clang_isDeclaration(scope.kind);
       scope = clang_getCursorSemanticParent(scope))
    if (is_function(scope.kind))
      outermost = scope;
  return outermost;
}

void enter_scope(checker *check, CXCursor declaration) {
  // Lambdas and local classes follow the function that holds them.
  if (!clang_Cursor_isNull(check->function))
    return;
  declaration = outermost_function(declaration);
  check->format = check->spec.format;
  const char *rules = check->spec.rules;
  for (fpn_rule rule; fpn_next_rule(&rules, &rule);)
    if (rule_matches(check, &rule, declaration))
      check->format = rule.format;
  if (is_function(declaration.kind)) {
    check->function = declaration;
    apply_annotation(check, declaration);
  }
  // A dynamic format starts as fp64, against which there would be nothing to find.
  check->format = fpn_in_effect(check->format, FPN_CUSTOM_FORMAT(8, 23));
}
