import unittest

from stock import add, running_low, sell


class StockTests(unittest.TestCase):
    def setUp(self):
        self.shop = {'nails': 10, 'bolts': 2, 'hooks': 5}

    def test_add(self):
        add(self.shop, 'nails', 1)
        add(self.shop, 'rope', 3)
        self.assertEqual(self.shop, {'nails': 11, 'bolts': 2, 'hooks': 5, 'rope': 3})

    def test_add_bad(self):
        for n in (0, -1):
            self.assertRaises(ValueError, add, self.shop, 'nails', n)
        self.assertEqual(self.shop['nails'], 10)

    def test_sell_leaves_one(self):
        self.assertIs(sell(self.shop, 'bolts', 1), True)
        self.assertEqual(self.shop['bolts'], 1)

    def test_sell_out(self):
        self.assertIs(sell(self.shop, 'hooks', 5), True)
        self.assertNotIn('hooks', self.shop)

    def test_sell_refused(self):
        self.assertIs(sell(self.shop, 'hooks', 6), False)
        self.assertIs(sell(self.shop, 'saw', 1), False)
        self.assertEqual(self.shop, {'nails': 10, 'bolts': 2, 'hooks': 5})

    def test_running_low(self):
        self.assertEqual(running_low(self.shop, 2), [])
        self.assertEqual(running_low(self.shop, 10), ['bolts', 'hooks'])
        self.assertEqual(running_low(self.shop, 11), ['bolts', 'hooks', 'nails'])


if __name__ == '__main__':
    unittest.main()
