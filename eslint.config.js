// ESLint's rules for all our JavaScript.  scripts/lint.sh runs it.
'use strict';

const { configs } = require('@eslint/js');
const globals = require('globals');

module.exports = [
  configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, sourceType: 'commonjs', globals: globals.node },
    rules: {
      'eqeqeq': 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
      'semi': 'error',
    },
  },
  {
    files: ['**/*.mjs', 'examples/**', 'host/web/**'],
    languageOptions: { sourceType: 'module', globals: globals.browser },
  },
  // What bindings/tokens.h and bindings/squeeze.c rely on.
  {
    files: ['host/web/*.js'],
    ignores: ['host/web/page.js'],
    rules: {
      'no-restricted-globals': ['error', ...Object.keys({ ...globals.node, ...globals.browser, ...globals.builtin })
        .filter((name) => /^[a-z]|^.\d*$/.test(name))
        .filter((name) => !['console', 'fetch', 'globalThis', 'performance', 'process', 'self', 'undefined'].includes(name))],
      'no-restricted-syntax': [
        'error', 'Literal[regex]', 'LabeledStatement', 'SwitchStatement', 'TemplateLiteral ObjectExpression',
        'TemplateLiteral TemplateLiteral', 'TemplateLiteral BlockStatement', 'UnaryExpression[operator=void]',
        'ObjectExpression > Property[method=true][value.async=true]', 'MethodDefinition[value.async=true]',
        '[kind=/^[gs]et$/]', 'Program VariableDeclaration[declarations.length>1]:not(BlockStatement *)',
        '[static=true]', '[generator=true]',
      ],
    },
  },
];
