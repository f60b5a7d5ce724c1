// Which format governs a declaration.
#include "checks.h"
#include "scopes/match.h"

#include <string.h>

// The C++ runtime's, whose header is not C.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);

// Only its instantiations have symbols.
static bool is_in_template(CXCursor declaration) {
  for (; clang_isDeclaration(declaration.kind);
       declaration = clang_getCursorLexicalParent(declaration))
    if (clang_getTemplateCursorKind(declaration) != CXCursor_NoDeclFound)
      return true;
  return false;
}

// In the form that the plugin matches rules against.
static GString *identity_of(const checker *check, CXCursor declaration) {
  const bool named = is_function(declaration.kind);
  g_autofree char *symbol = named && !is_in_template(declaration) &&
                                    !is_in_template(clang_getCursorSemanticParent(declaration))
                                ? take_string(clang_Cursor_getMangling(declaration))
                                : g_strdup("");
  g_autofree char *name =
      g_str_has_prefix(symbol, "_Z") ? __cxa_demangle(symbol, NULL, NULL, NULL) : NULL;
  // It spells a vector type with brackets that would pass for the parameters.
  if (name && strstr(name, "__vector("))
    g_clear_pointer((void **)&name, g_free);
  if (!name)
    name = named ? qualified_name(declaration) : g_strdup("");
  const fpn_text text = {name, name + strlen(name)};
  g_autofree char *plain = g_malloc(fpn_split_room(text));
  g_autofree char *with_arguments = g_malloc(fpn_split_room(text));
  g_autofree char *parameters = g_malloc(fpn_split_room(text));
  fpn_split_name(text, FPN_DROP_TEMPLATES, plain, parameters);
  fpn_split_name(text, FPN_KEEP_TEMPLATES, with_arguments, parameters);
  g_autofree char *file = file_of(check, declaration);
  const char *const parts[FPN_IDENTITY_PARTS] = {[FPN_SYMBOL] = symbol,
                                                 [FPN_PLAIN_NAME] = plain,
                                                 [FPN_TEMPLATE_NAME] = with_arguments,
                                                 [FPN_PARAMETERS] = parameters,
                                                 [FPN_OWN_FILE] = file,
                                                 [FPN_COMPILED_FILE] = check->source->file,
                                                 [FPN_CASE_RULE] = ""};
  GString *identity = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    g_string_append_c(g_string_append(identity, parts[i]), '\0');
  return identity;
}

static void apply_rules(checker *check, CXCursor declaration) {
  const char *rules = check->spec.rules;
  if (!*rules)
    return;
  g_autoptr(GString) identity = identity_of(check, declaration);
  for (fpn_rule rule; fpn_next_rule(&rules, &rule);) {
    g_autofree char *room = g_malloc(2 * fpn_split_room(rule.pattern));
    const fpn_pattern pattern = fpn_prepare_pattern(&rule, room);
    if ((pattern.names_file || is_function(declaration.kind)) &&
        fpn_pattern_matches(&pattern, identity->str))
      check->format = rule.format;
  }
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
  apply_rules(check, declaration);
  if (is_function(declaration.kind)) {
    check->function = declaration;
    apply_annotation(check, declaration);
  }
  // A dynamic format starts as fp64, against which there would be nothing to find.
  check->format = fpn_in_effect(check->format, FPN_CUSTOM_FORMAT(8, 23));
}
